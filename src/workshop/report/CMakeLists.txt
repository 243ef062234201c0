nihilo_folder(report COLD USES nihilo_run nihilo_search)
target_compile_options(nihilo_report PRIVATE $<$<CONFIG:Release>:-O1>)  # It mostly formats text.
