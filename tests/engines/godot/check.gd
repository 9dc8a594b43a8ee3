# Checks what export.scm wrote: a sheet of three pages, the same frames one per file, and a kit.
extends SceneTree

const FRAME_COUNT = 10
const MAP_NAMES = ["surface", "relief", "clouds", "glow", "night", "lookup", "light"]


func expect_true(condition: bool, description: String) -> void:
	if not condition:
		push_error("check failed: " + description)


# The importer changes the color of pixels that are nearly transparent.
func are_visible_pixels_equal(actual: Image, expected: Image) -> bool:
	for y in expected.get_height():
		for x in expected.get_width():
			if expected.get_pixel(x, y).a > 0.1 and actual.get_pixel(x, y) != expected.get_pixel(x, y):
				return false
	return actual.get_size() == expected.get_size()


func check_sheet() -> void:
	var sheet: SpriteFrames = load("res://art/a sheet.tres")
	expect_true(sheet.get_frame_count("default") == FRAME_COUNT, "the number of frames")
	expect_true(is_equal_approx(sheet.get_animation_speed("default"), 25.0), "the speed")
	for i in FRAME_COUNT:
		var single_frame: Texture2D = load("res://art/frame%s.png" % ("-%d" % (i + 1) if i > 0 else ""))
		expect_true(are_visible_pixels_equal(sheet.get_frame_texture("default", i).get_image(), single_frame.get_image()), "frame %d" % i)


func check_kit() -> void:
	var planet: Sprite2D = load("res://art/kit.tscn").instantiate()
	var material: ShaderMaterial = planet.material
	# Only a shader that compiles has uniforms.
	var uniform_names = material.shader.get_shader_uniform_list().map(func(uniform): return uniform.name)
	expect_true(planet.texture.get_size() == Vector2(128, 128), "the sprite's size")
	for map_name in MAP_NAMES:
		expect_true(uniform_names.has(map_name + "_map"), "the uniform for " + map_name)
		expect_true(material.get_shader_parameter(map_name + "_map") is Texture2D, "the texture for " + map_name)
	expect_true(material.get_shader_parameter("surface_map").get_image().has_mipmaps(), "mipmaps")
	planet.free()


func _initialize() -> void:
	check_sheet()
	check_kit()
	print("all loaded")
	quit()
