# shellcheck shell=bash
build odeon-turns
