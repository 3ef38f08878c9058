#include "actors/judge/judge.h"
#include "actors/live/live.h"
#include "actors/parking/parking.h"
#include "actors/paste/pastebin.h"
#include "program/program.h"

int main(int argc, char** argv) {
  odeon::program::Services services;
  services.push_back(odeon::live::make_service());
  services.push_back(odeon::judge::make_service());
  services.push_back(odeon::parking::make_service());
  services.push_back(odeon::paste::make_service());
  return odeon::program::run(argc, argv, services);
}
