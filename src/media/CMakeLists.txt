pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg libwebp)

hf2q_module(media USES base LIBRARIES PkgConfig::IMAGE_CODECS)
