set(NIHILO_EVALFILE "" CACHE FILEPATH "A network to build in, ahead of its game's own in nets/")

# The assembler includes each file, which takes no time, unlike compiling an array of its bytes.
file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/nets/*.nnue)
set(networks ${NIHILO_EVALFILE} ${shipped})
list(REMOVE_DUPLICATES networks)
foreach(network IN LISTS networks)
  list(FIND networks "${network}" number)
  set(name nihilo_network_${number})
  string(APPEND definitions
         "asm(R\"(${NIHILO_READ_ONLY_SECTION}\n${name}: .incbin \"${network}\"\n${name}_end:\n.text)\");\n"
         "extern const std::uint8_t ${name}[] asm(\"${name}\"), ${name}_end[] asm(\"${name}_end\");\n")
  string(APPEND spans "ByteSpan(${name}, ${name}_end), ")
endforeach()
configure_file(built_in_networks.cpp.in built_in_networks.cpp @ONLY)
set(built_in ${CMAKE_CURRENT_BINARY_DIR}/built_in_networks.cpp)
set_source_files_properties(${built_in} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS "${networks}")

nihilo_folder(players USES nihilo_data nihilo_search EXTRA ${built_in})

target_link_libraries(nihilo_players PRIVATE tomlplusplus::tomlplusplus)
# The TOML header is slow to optimise.
set_source_files_properties(tuning.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
