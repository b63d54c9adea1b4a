pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg libwebp)
find_package(GIF 5.1 REQUIRED GLOBAL)

hf2q_module(media USES base LIBRARIES PkgConfig::IMAGE_CODECS GIF::GIF)
