extends "res://case.gd"
## Tunings as resources.

const CLASSES: Array[StringName] = [
	&"TreadWalkerTuning",
	&"TreadHoverTuning",
	&"TreadCarTuning",
	&"TreadXRTuning",
	&"TreadCameraTuning"
]


func property_of(tuning: TreadTuning, property_name: String) -> Dictionary:
	for property in tuning.get_property_list():
		if property["name"] == property_name:
			return property
	return {}


func test_fields_have_types_units_and_choices() -> void:
	var tuning := TreadWalkerTuning.new()
	var range_hint: String = property_of(tuning, "acceleration")["hint_string"]
	check(range_hint.ends_with("or_greater,suffix:m/s²"), range_hint)
	check(property_of(tuning, "flat_foot")["type"] == TYPE_BOOL, "a switch is a bool")
	check(property_of(tuning, "air_jumps")["type"] == TYPE_INT, "a count is an int")
	check(property_of(tuning, "fly")["hint_string"] == "Off,On,Through everything", "the choices")
	check(property_of(tuning, "Body")["usage"] == PROPERTY_USAGE_GROUP, "there are groups")


func test_every_preset_is_recognised_and_survives_a_file() -> void:
	for tuning_class in CLASSES:
		var tuning: TreadTuning = ClassDB.instantiate(tuning_class)
		var presets: String = property_of(tuning, "preset")["hint_string"]
		for preset in presets.split(",").slice(1):
			tuning.apply_preset(preset)
			ResourceSaver.save(tuning, "res://saved.tres")
			var loaded: TreadTuning = ResourceLoader.load(
				"res://saved.tres", "", ResourceLoader.CACHE_MODE_IGNORE
			)
			check(loaded.get_preset() == preset, "%s %s" % [tuning_class, preset])
	var changed := TreadCarTuning.new()
	changed.engine += 1
	check(changed.preset == "custom", "a changed tuning is no preset")


func test_a_shared_tuning_changes_while_the_game_runs() -> void:
	add_floor()
	var walkers: Array[TreadWalker3D] = [add_walker(), add_walker(Vector3(5, 0, 0))]
	walkers[1].tuning = walkers[0].tuning
	await ticks(2)
	walkers[0].tuning.walk_speed = 2
	for walker in walkers:
		walker.input_move = Vector2.UP
	await ticks(20)
	for walker in walkers:
		check_near(walker.velocity.z, -2, 1e-4, "the speed")
