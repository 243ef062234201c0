nihilo_folder(protocols COLD USES nihilo_search nihilo_system)
