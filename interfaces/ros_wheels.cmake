# Included after project() in pip builds only, so that each package's CMakeLists stays standard.

function(adapt_to_ros_wheels)
  # The wheels export Python include folders of the machine that built them.
  get_directory_property(imported IMPORTED_TARGETS)
  list(FILTER imported INCLUDE REGEX "__rosidl_generator_py$")
  foreach(target IN LISTS imported)
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
  endforeach()
endfunction()

cmake_language(DEFER CALL adapt_to_ros_wheels)
