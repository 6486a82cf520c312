extends "res://case.gd"
## The names that games and their saved scenes use, against the lists in tests/frozen.


## A saved scene leaves out a property that is at its default, so the default is listed too.
func describe_properties(type: StringName) -> PackedStringArray:
	var lines: PackedStringArray = []
	for property in ClassDB.class_get_property_list(type, true):
		var property_name: String = property["name"]
		var value_type: int = property["type"]
		if value_type == TYPE_NIL:
			continue
		var line := "%s property %s %s" % [type, property_name, type_string(value_type)]
		if property["usage"] & PROPERTY_USAGE_STORAGE:
			line += " " + var_to_str(ClassDB.class_get_property_default_value(type, property_name))
		lines.append(line)
	return lines


## Only the required arguments are listed, since a later release may add optional ones.
func describe_call(type: StringName, kind: String, info: Dictionary) -> String:
	var arguments: Array = info["args"]
	var defaults: Array = info["default_args"]
	var types: PackedStringArray = []
	for argument: Dictionary in arguments.slice(0, arguments.size() - defaults.size()):
		var argument_type: int = argument["type"]
		types.append(type_string(argument_type))
	return "%s %s %s(%s)" % [type, kind, info["name"], ", ".join(types)]


## A property's getter and setter go with the property, and a method that starts with _ is private.
func describe_class(type: StringName) -> PackedStringArray:
	var lines := describe_properties(type)
	lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
	var accessors: Array[StringName] = []
	for property in ClassDB.class_get_property_list(type, true):
		var property_name: String = property["name"]
		accessors.append(ClassDB.class_get_property_getter(type, property_name))
		accessors.append(ClassDB.class_get_property_setter(type, property_name))
	for method in ClassDB.class_get_method_list(type, true):
		var method_name: String = method["name"]
		if method_name not in accessors and not method_name.begins_with("_"):
			lines.append(describe_call(type, "method", method))
	for info in ClassDB.class_get_signal_list(type, true):
		lines.append(describe_call(type, "signal", info))
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		lines.append("%s constant %s %d" % [type, constant, value])
	return lines


func test_the_classes_are_as_the_releases_froze_them() -> void:
	var present: PackedStringArray = []
	for type in ClassDB.get_class_list():
		if type.begins_with("Tread"):
			present.append_array(describe_class(type))
	var frozen: PackedStringArray = []
	for file in DirAccess.get_files_at("res://frozen"):
		frozen.append_array(FileAccess.get_file_as_string("res://frozen/" + file).split("\n", false))
	for line in frozen:
		check(line in present, "this is gone: " + line)
	for line in present:
		check(line in frozen, "add this to the release's file in tests/frozen: " + line)
