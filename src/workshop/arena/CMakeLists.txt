nihilo_folder(arena COLD USES nihilo_selfplay)
