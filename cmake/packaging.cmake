# What `cmake --install` copies, and the Debian package that CPack makes of it.
include(GNUInstallDirs)

install(TARGETS hf2q)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${MARKDOWN_IT_LICENSE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.markdown-it)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The program itself prints each shell's script.
function(hf2q_install_completions shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completions.${shell})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:hf2q>\" completions --shell ${shell}
                                OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()

hf2q_install_completions(bash bash-completion/completions hf2q)
hf2q_install_completions(zsh zsh/site-functions _hf2q)
if(EXISTS /etc/debian_version)  # whose zsh looks only here below /usr
  hf2q_install_completions(zsh zsh/vendor-completions _hf2q)
endif()
hf2q_install_completions(fish fish/vendor_completions.d hf2q.fish)

set(CPACK_PACKAGE_CONTACT "The hf2q developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Converts Hugging Face checkpoints to GGUF, and serves them")
set(CPACK_PACKAGE_DESCRIPTION
    "One program that quantizes language models, chats with them, and serves them\nover the OpenAI, Anthropic and Ollama APIs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
include(CPack)
