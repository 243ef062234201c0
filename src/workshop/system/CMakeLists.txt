nihilo_folder(system USES nihilo_core fmt::fmt Threads::Threads EXTRA platform/${NIHILO_PLATFORM}.cpp)
target_link_libraries(nihilo_system PRIVATE uv::uv utf8::cpp FastFloat::fast_float)
target_link_options(nihilo_system INTERFACE ${NIHILO_WORKSHOP_LINK_OPTIONS})
