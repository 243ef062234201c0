nihilo_prefer_small(features.cpp text.cpp)
nihilo_folder(core RUNTIME)
target_compile_definitions(nihilo_core PUBLIC NIHILO_VERSION="${PROJECT_VERSION}")
