find_package(CURL REQUIRED)

hf2q_module(hub USES base formats LIBRARIES CURL::libcurl)
