#include "modes/modes.hpp"

namespace gltfaim {

// Each of these is defined in the mode's own file, which a unity build may have read already.
// NOLINTBEGIN(readability-redundant-declaration)
Mode look_at_mode();
Mode align_normal_mode();
Mode turn_toward_mode();
Mode reach_mode();
Mode plant_mode();
Mode stand_mode();
Mode copy_rotation_mode();
Mode wheel_mode();
// NOLINTEND(readability-redundant-declaration)

const ModeTable& mode_table() {
  static const ModeTable table({
      look_at_mode(),
      align_normal_mode(),
      turn_toward_mode(),
      reach_mode(),
      plant_mode(),
      stand_mode(),
      copy_rotation_mode(),
      wheel_mode(),
  });
  return table;
}

}  // namespace gltfaim
