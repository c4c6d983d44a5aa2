#!/bin/sh
# Installs what is missing, builds and runs the tests. Arguments go to CMake.
set -eu
cd "$(dirname "$0")/.."
. app/setup.sh

install_packages libcmocka-dev locales
build_in build -DSMOKESTACK_TESTS=ON "$@"
provide_device
cd build
ctest --output-on-failure --no-tests=error --parallel 2
