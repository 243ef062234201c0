nihilo_folder(protocols COLD USES nihilo_players)
