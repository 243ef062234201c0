nihilo_folder(data USES nihilo_system nihilo_games nihilo_nnue)
