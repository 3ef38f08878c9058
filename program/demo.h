// What `serve --demo` adds.
#pragma once

#include "actors/bridge/tokens.h"
#include "program/program.h"
#include "storage/data_directory.h"

namespace odeon::program {

// Marks a new directory as a demo's, and refuses one that holds other data.
void claim_for_demo(const storage::DataDirectory& directory);

// Adds the service's sample data, unless the directory has had it.
void fill_demo(const storage::DataDirectory& directory, const Service& service,
               Backstage& backstage);

std::string admin_link(const std::string& url, const bridge::Tokens& tokens);

}  // namespace odeon::program
