nihilo_folder(bootstrap COLD USES nihilo_arena nihilo_train nihilo_report)
