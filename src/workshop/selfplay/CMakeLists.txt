nihilo_folder(selfplay USES nihilo_players)
