/* What the debug information says of variables and types. LLVM's C API has few accessors for it, so most of
 * this reads the operands of metadata nodes; their positions are known to this file alone. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

/* A metadata node, as a value. NULL is void, or unknown. */
typedef LLVMValueRef SlDebugNode;

/* Of a variable, member, type or function, as the source has it. NULL without one. */
const char *sl_debug_name(SlDebugNode node);
SlDebugNode sl_debug_variable_type(SlDebugNode variable);
/* The function whose outermost block declares it, or NULL. */
SlDebugNode sl_debug_variable_function(SlDebugNode variable);
SlDebugNode sl_debug_of_global(LLVMValueRef global);
SlDebugNode sl_debug_of_function(LLVMValueRef function);

/* Adds to `variables` the variable of each address that the function declares. FALSE if the optimiser has
 * already taken variables out of memory. */
gboolean sl_debug_find_locals(LLVMValueRef function, GHashTable *variables);
/* Whether the prototype says that a function only reads what its parameter points at. */
gboolean sl_debug_is_read_only(SlDebugNode function, guint parameter);

guint64 sl_debug_bytes(SlDebugNode type);
/* Without typedefs, qualifiers and array dimensions. */
SlDebugNode sl_debug_element(SlDebugNode type);
/* What its elements point at; NULL where they are no pointers. */
SlDebugNode sl_debug_target(SlDebugNode type);
gboolean sl_debug_holds_pointers(SlDebugNode type);
/* Adds the structures that the type is made of or points at, by their names and those of their typedefs. */
void sl_debug_collect_structures(SlDebugNode type, GHashTable *by_name, GHashTable *seen);

/* Some bytes of an object. */
typedef struct {
  guint64 offset;
  guint64 bytes;         /* 0 where only their start is known. */
  gboolean is_structure; /* They are one, rather than a number or a pointer. */
  gboolean is_member;    /* They are a member, even if it fills the object. */
} SlObjectPart;

/* The type of the innermost member that holds the extent. Adds the names on the way there to `fields`. */
SlDebugNode sl_debug_narrow(SlDebugNode type, SlObjectPart extent, GPtrArray *fields);
