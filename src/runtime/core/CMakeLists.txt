nihilo_folder(core RUNTIME)
target_compile_definitions(nihilo_core PUBLIC NIHILO_VERSION="${PROJECT_VERSION}")
