# A CMake toolchain that builds with the zig in ZIG for ZIG_TARGET, such as x86_64-windows-gnu.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${ZIG_TARGET})
if(ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
elseif(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL true) # Nothing is installed, but CMake insists on this tool.
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
# CMake wants each of these tools as one word.
foreach(tool AR RANLIB)
  string(TOLOWER ${tool} name)
  set(CMAKE_${tool} ${CMAKE_BINARY_DIR}/zig-${name} CACHE FILEPATH "" FORCE)
  file(WRITE ${CMAKE_${tool}} "#!/bin/sh\nexec '${ZIG}' ${name} \"$@\"\n")
  file(CHMOD ${CMAKE_${tool}} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)
