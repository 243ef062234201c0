nihilo_folder(analysis COLD USES nihilo_data nihilo_search)
