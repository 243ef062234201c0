nihilo_folder(bootstrap USES nihilo_arena nihilo_train nihilo_run)
