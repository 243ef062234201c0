nihilo_folder(protocols USES nihilo_search nihilo_system)
