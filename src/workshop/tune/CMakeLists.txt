nihilo_folder(tune COLD USES nihilo_arena nihilo_report)
