# What goes into the wheel, when scikit-build-core runs the build. scripts/wheel.sh then adds the
# libraries that the program loads.
install(TARGETS hf2q DESTINATION hf2q)
install(FILES ${MARKDOWN_IT_LICENSE} DESTINATION ${SKBUILD_METADATA_DIR}/licenses
        RENAME LICENSE.markdown-it)
