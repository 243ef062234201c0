nihilo_prefer_small(benchmark.cpp evaluation.cpp levels.cpp registry.cpp score_scale.cpp voting.cpp)
nihilo_per_game(worker.cpp.in instances)
nihilo_folder(search RUNTIME USES nihilo_games nihilo_nnue EXTRA ${instances})
