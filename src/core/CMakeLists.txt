nihilo_folder(core RUNTIME)
