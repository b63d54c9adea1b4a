# hf2q_bundle_markdown_it(<file>)
#
# Writes the system's markdown-it and the packages that it imports as one ES module. Debian's
# package has such a file of its own, but it is a stub that only Node can run.
function(hf2q_bundle_markdown_it output)
  find_program(ESBUILD esbuild REQUIRED)
  # Homebrew has no such package, so scripts/install-packages.sh has npm put it in the checkout.
  # A build that pip starts has a checkout of its own, and takes a global one.
  find_path(MARKDOWN_IT_MODULES markdown-it/package.json REQUIRED NO_DEFAULT_PATH
            PATHS ${PROJECT_SOURCE_DIR}/build-npm/node_modules /usr/share/nodejs
                  /opt/homebrew/lib/node_modules /usr/local/lib/node_modules)
  set(package ${MARKDOWN_IT_MODULES}/markdown-it)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${package}/package.json)

  set(work ${CMAKE_CURRENT_BINARY_DIR}/markdown-it)
  file(WRITE ${work}/entry.js "export { default } from \"markdown-it\";\n")
  # Debian's version takes punycode from Node, to normalize links. The page leaves links as they are.
  file(WRITE ${work}/empty.js "")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${MARKDOWN_IT_MODULES}
            ${ESBUILD} entry.js --bundle --format=esm --minify --alias:punycode=./empty.js
            --outfile=bundle.js --log-level=warning
    WORKING_DIRECTORY ${work}
    COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${work}/bundle.js ${output} ONLY_IF_DIFFERENT)

  # The packages install it.
  find_file(MARKDOWN_IT_LICENSE NAMES LICENSE copyright REQUIRED NO_DEFAULT_PATH
            PATHS ${package} /usr/share/doc/node-markdown-it)
endfunction()
