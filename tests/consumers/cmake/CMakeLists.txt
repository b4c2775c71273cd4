cmake_minimum_required(VERSION 3.20)
project(consumer CXX)

find_package(MlirExt 0.1 CONFIG REQUIRED)
add_executable(simplify simplify.cpp)
target_link_libraries(simplify PRIVATE MlirExt::MlirExt)

add_executable(taken-over $<TARGET_OBJECTS:simplify>)
target_link_libraries(taken-over PRIVATE MlirExt::TakeOver)
add_dependencies(taken-over simplify)

add_executable(api api.c)
target_link_libraries(api PRIVATE MlirExt::MlirExt)

add_executable(shared-api api.c)
target_link_libraries(shared-api PRIVATE MlirExt::C)

add_library(headers OBJECT headers.cpp)
target_link_libraries(headers PRIVATE MlirExt::MlirExt)
