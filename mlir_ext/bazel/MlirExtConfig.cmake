# Defines MlirExt::NAME for MlirExt, TakeOver, C, Plugin, Preload and each mlir-ext-* tool. Those are its components.
# Set MlirExt_USE_STATIC_MLIR in a project that links MLIR's libraries one by one.

include("${CMAKE_CURRENT_LIST_DIR}/MlirExtBuild.cmake")

function(_mlir_ext_find_mismatch result)
  set(${result} "" PARENT_SCOPE)
  foreach(entry IN LISTS MlirExt_LLVM_HEADER_HASHES)
    string(REGEX REPLACE "=.*" "" header "${entry}")
    file(SHA256 "${LLVM_INCLUDE_DIR}/llvm/Config/${header}" hash)
    if(NOT entry STREQUAL "${header}=${hash}")
      string(CONCAT message
        "This mlir_ext was built for MLIR ${MlirExt_LLVM_VERSION} in ${MlirExt_LLVM_PREFIX}, but the project has "
        "another: MLIR ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}, whose ${header} differs. Point MLIR_DIR and LLVM_DIR "
        "at the first, or install mlir_ext again with --repo_env=MLIR_PREFIX=DIR.")
      set(${result} "${message}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

function(_mlir_ext_list_mlir result)
  set(c_api MLIRCAPIRegisterEverything MLIRCAPITransforms MLIRCAPIIR)
  if(MlirExt_USE_STATIC_MLIR)
    # The first of these brings every dialect and pass.
    set(${result} ${c_api} MLIRPluginsLib PARENT_SCOPE)
  else()
    # libMLIR lacks the C API. As targets, these would bring a second, static copy of MLIR.
    list(TRANSFORM c_api REPLACE ".+" "$<TARGET_FILE:\\0>")
    set(${result} ${c_api} MLIR LLVM PARENT_SCOPE)
  endif()
endfunction()

function(_mlir_ext_add_targets)
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  set(includes "${prefix}/include" ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  _mlir_ext_list_mlir(mlir)

  add_library(MlirExt::MlirExt STATIC IMPORTED)
  set_target_properties(MlirExt::MlirExt PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/libMlirExt.a"
    IMPORTED_LINK_INTERFACE_LANGUAGES CXX
    INTERFACE_COMPILE_FEATURES cxx_std_17
    INTERFACE_INCLUDE_DIRECTORIES "${includes}"
    INTERFACE_LINK_LIBRARIES "${mlir};-pthread")

  # As an option, each object comes before every archive that has upstream's drivers.
  add_library(MlirExt::TakeOver INTERFACE IMPORTED)
  set(objects "${prefix}/lib/mlir_ext/TakeOver.o")
  if(NOT MlirExt_USE_STATIC_MLIR)
    list(APPEND objects "${prefix}/lib/mlir_ext/TakeOverShared.o")
  endif()
  list(TRANSFORM MlirExt_TAKE_OVER_OPTIONS REPLACE "^-Wl," "LINKER:")
  set_target_properties(MlirExt::TakeOver PROPERTIES
    INTERFACE_LINK_OPTIONS "${objects};${MlirExt_TAKE_OVER_OPTIONS}"
    INTERFACE_LINK_LIBRARIES "MlirExt::MlirExt;${CMAKE_DL_LIBS}")

  set(names C Plugin Preload)
  set(files libMlirExtC.so libMlirExtPlugin.so libMlirExtTakeOver.so)
  foreach(name file IN ZIP_LISTS names files)
    add_library(MlirExt::${name} SHARED IMPORTED)
    set_target_properties(MlirExt::${name} PROPERTIES IMPORTED_LOCATION "${prefix}/lib/${file}" IMPORTED_SONAME "${file}")
  endforeach()
  set_target_properties(MlirExt::C PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${includes}")

  file(GLOB tools RELATIVE "${prefix}/bin" "${prefix}/bin/mlir-ext-*")
  foreach(tool IN LISTS tools)
    add_executable(MlirExt::${tool} IMPORTED)
    set_target_properties(MlirExt::${tool} PROPERTIES IMPORTED_LOCATION "${prefix}/bin/${tool}")
  endforeach()
endfunction()

# LLVM's package compiles its probes as C, and a C program needs the C++ runtime.
enable_language(C CXX)
include(CMakeFindDependencyMacro)

# To find MLIR would hide an LLVM that the project has found before, so that is checked first.
set(MlirExt_NOT_FOUND_MESSAGE "")
if(LLVM_INCLUDE_DIR)
  _mlir_ext_find_mismatch(MlirExt_NOT_FOUND_MESSAGE)
endif()
if(NOT MlirExt_NOT_FOUND_MESSAGE AND NOT (TARGET MLIRSupport AND MLIR_INCLUDE_DIRS))
  find_dependency(MLIR CONFIG HINTS "${MlirExt_LLVM_PREFIX}/lib/cmake/mlir")
  _mlir_ext_find_mismatch(MlirExt_NOT_FOUND_MESSAGE)
endif()
if(MlirExt_NOT_FOUND_MESSAGE)
  set(MlirExt_FOUND FALSE)
  return()
endif()
if(NOT TARGET MlirExt::MlirExt)
  _mlir_ext_add_targets()
endif()

foreach(_mlir_ext_component IN LISTS MlirExt_FIND_COMPONENTS)
  set(MlirExt_${_mlir_ext_component}_FOUND FALSE)
  if(TARGET MlirExt::${_mlir_ext_component})
    set(MlirExt_${_mlir_ext_component}_FOUND TRUE)
  elseif(MlirExt_FIND_REQUIRED_${_mlir_ext_component})
    set(MlirExt_FOUND FALSE)
    string(CONCAT MlirExt_NOT_FOUND_MESSAGE "mlir_ext has no component '${_mlir_ext_component}'. "
      "It has MlirExt, TakeOver, C, Plugin, Preload, and its tools, such as mlir-ext-opt.")
  endif()
endforeach()
