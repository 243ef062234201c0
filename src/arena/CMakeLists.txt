nihilo_folder(arena USES nihilo_selfplay)
