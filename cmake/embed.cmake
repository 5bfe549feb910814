# Script behind lockstep_embed: writes FILES to OUTPUT as raw string literals.
set(text "")
foreach(path IN LISTS FILES)
  file(READ ${path} content)
  file(RELATIVE_PATH name ${BASE} ${path})
  string(APPEND text "{\"${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
