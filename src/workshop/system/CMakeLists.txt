nihilo_folder(system USES nihilo_core fmt::fmt Threads::Threads)
