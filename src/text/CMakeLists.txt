pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET GLOBAL libpcre2-8)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

hf2q_module(text USES base LIBRARIES PkgConfig::PCRE2 PkgConfig::UTF8PROC)
