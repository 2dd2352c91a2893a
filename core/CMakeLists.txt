include(kit.cmake OPTIONAL)
