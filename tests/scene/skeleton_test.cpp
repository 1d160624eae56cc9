#include "scene/skeleton.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/pose.hpp"
#include "support/random.hpp"
#include "support/rig.hpp"
#include "support/shared.hpp"

namespace gltfaim {
namespace {

using Roles = std::map<std::string, std::string>;

/// Opens an asset as the program would.
struct OpenedRig {
  explicit OpenedRig(const fs::path& path)
      : scene(Blob::own(test::read_file(path)), "scene", {path.parent_path(), {}}, log) {}
  explicit OpenedRig(const test::Asset& asset)
      : scene(saved(asset), "scene", {std::nullopt, {}}, log) {}

  static Blob saved(const test::Asset& asset) {
    const test::TempDir dir;
    asset.save(dir / "rig.glb");
    return Blob::own(test::read_file(dir / "rig.glb"));
  }

  const Skeleton& skeleton() { return scene.skeletons().all().front(); }

  Roles roles() {
    Roles found;
    for (std::size_t i = 0; i < bone_names.size(); ++i) {
      const NodeId node = skeleton().bones.nodes().at(i);
      if (node != none) found.emplace(bone_names.at(i), scene[node].name);
    }
    return found;
  }

  Log log;
  Scene scene;
};

/// Builds a skeleton from an outline: "a > b" is a child, "a(b, c)" are several, and a name that
/// ends in "!" is left out of the skin. Bones whose names start with "DEF-" move a vertex.
test::Asset outlined(std::string_view outline) {
  test::Asset asset;
  std::vector<std::optional<test::Ref>> parents{std::nullopt};
  std::optional<test::Ref> parent;
  std::vector<std::size_t> joints;
  while (!outline.empty()) {
    const std::size_t end = std::min(outline.find_first_of(">(),"), outline.size());
    std::string name(trim(outline.substr(0, end)));
    if (!name.empty()) {
      const bool is_joint = !name.ends_with('!');
      if (!is_joint) name.pop_back();
      parent = asset.add({.name = name, .parent = parent, .at = {0, 0.1, 0}});
      if (is_joint) joints.push_back(*parent->index);
    }
    const char mark = end < outline.size() ? outline[end] : ' ';
    if (mark == '(') parents.push_back(parent);
    if (mark == ')') parents.pop_back();
    if (mark == ',') parent = parents.back();
    outline.remove_prefix(std::min(end + 1, outline.size()));
  }
  std::vector<test::SkinVertex> vertices;
  for (const std::size_t joint : joints) {
    if (asset.node(joint)["name"].get<std::string>().starts_with("DEF-"))
      vertices.push_back({joint, {0, 0, 0}});
  }
  test::add_skin(asset, joints, vertices);
  return asset;
}

/// Doubles each "{...}" for the two sides, with "%" standing for the side's word.
std::string mirrored(std::string outline, std::string_view left, std::string_view right) {
  for (std::size_t open = outline.find('{'); open != std::string::npos; open = outline.find('{')) {
    const std::size_t size = outline.find('}', open) - open;
    std::string both;
    for (const std::string_view side : {left, right}) {
      if (!both.empty()) both += ", ";
      for (const char letter : outline.substr(open + 1, size - 1))
        both += letter == '%' ? side : std::string_view(&letter, 1);
    }
    outline.replace(open, size + 1, both);
  }
  return outline;
}

/// `names` are those of the hips, spine, chest, upper chest, neck and head, and then of the right
/// shoulder, upper arm, lower arm, hand, upper leg, lower leg, foot and toes. A missing one is "-".
void expect_roles(OpenedRig&& rig, std::string_view names) {
  Roles found = rig.roles();
  std::string line;
  for (const char* role :
       {"hips", "spine", "chest", "upperChest", "neck", "head", "rightShoulder", "rightUpperArm",
        "rightLowerArm", "rightHand", "rightUpperLeg", "rightLowerLeg", "rightFoot", "rightToes"})
    line += (line.empty() ? "" : ",") + (found.contains(role) ? found[role] : "-");
  EXPECT_EQ(line, names);
}

void expect_roles(const std::string& outline, std::string_view names) {
  OpenedRig rig(outlined(outline));
  ASSERT_EQ(rig.scene.skeletons().all().size(), 1);
  expect_roles(std::move(rig), names);
}

TEST(BoneRoles, AreFoundInMixamoWhateverAnExporterAdds) {
  for (const auto& [before, after] : {std::pair{"", ""},
                                      {"mixamorig:", "_012"},
                                      {"mixamorig", ""},
                                      {"mixamorig7_", ".001"},
                                      {"LittleGirl_", "_JNT"}}) {
    const auto dressed = [&, prefix = before, suffix = after](std::string_view text) {
      return fmt::format(fmt::runtime(text), prefix, suffix);
    };
    expect_roles(
        mirrored(dressed("{0}Hips{1}({0}Spine{1} > {0}Spine1{1} > {0}Spine2{1}({0}Neck{1} > "
                         "{0}Head{1} > {0}HeadTop_End{1}, {{{0}%Shoulder{1} > {0}%Arm{1} > "
                         "{0}%ForeArm{1} > {0}%Hand{1} > {0}%HandThumb1{1}}}), {{{0}%UpLeg{1} > "
                         "{0}%Leg{1} > {0}%Foot{1} > {0}%ToeBase{1} > {0}%Toe_End{1}}})"),
                 "Left", "Right"),
        dressed("{0}Hips{1},{0}Spine{1},{0}Spine1{1},{0}Spine2{1},{0}Neck{1},{0}Head{1},"
                "{0}RightShoulder{1},{0}RightArm{1},{0}RightForeArm{1},{0}RightHand{1},"
                "{0}RightUpLeg{1},{0}RightLeg{1},{0}RightFoot{1},{0}RightToeBase{1}"));
  }
}

TEST(BoneRoles, PassOverUnrealsHandlesAndCorrectives) {
  expect_roles(
      mirrored("root(ik_foot_root({ik_foot_%}), ik_hand_root > ik_hand_gun({ik_hand_%}), pelvis("
               "spine_01 > spine_02 > spine_03 > spine_04 > spine_05({spine_04_latissimus_%}, "
               "neck_01 > neck_02 > head, {clavicle_%(clavicle_scap_%, upperarm_%("
               "upperarm_twist_01_% > upperarm_bicep_%, lowerarm_%(lowerarm_twist_01_%, "
               "hand_% > wrist_inner_%)))}), {thigh_%(thigh_twist_01_%, calf_%(calf_knee_%, "
               "foot_%(ankle_fwd_%, ball_% > bigtoe_01_%)))}))",
               "l", "r"),
      "pelvis,spine_01,spine_03,spine_05,neck_01,head,clavicle_r,upperarm_r,lowerarm_r,hand_r,"
      "thigh_r,calf_r,foot_r,ball_r");
}

TEST(BoneRoles, AreFoundInABipedWhoseLegsHangFromTheSpine) {
  expect_roles(
      mirrored("Bip01(Bip01 Footsteps, Bip01 Pelvis > Bip01 Spine({Bip01 % Thigh > Bip01 % Calf > "
               "Bip01 % Foot > Bip01 % Toe0 > Bip01 % Toe0Nub}, Bip01 Spine1 > Bip01 Neck("
               "Bip01 Head > Bip01 HeadNub, {Bip01 % Clavicle > Bip01 % UpperArm(Bip01 % ForeTwist,"
               "Bip01 % Forearm > Bip01 % Hand > Bip01 % Finger0)})))",
               "L", "R"),
      "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,-,Bip01 Neck,Bip01 Head,Bip01 R Clavicle,"
      "Bip01 R UpperArm,Bip01 R Forearm,Bip01 R Hand,Bip01 R Thigh,Bip01 R Calf,Bip01 R Foot,"
      "Bip01 R Toe0");
}

TEST(BoneRoles, TakeRigifysDeformingBonesOverItsControls) {
  expect_roles(
      mirrored("root(torso(hips > ORG-spine({thigh_fk.% > shin_fk.%, ORG-thigh.% > ORG-shin.%, "
               "DEF-pelvis.%, DEF-thigh.% > DEF-thigh.%.001 > DEF-shin.% > DEF-shin.%.001 > "
               "DEF-foot.% > DEF-toe.%}), chest, neck > head > DEF-forehead.L), {foot_ik.%}, "
               "DEF-spine > DEF-spine.001 > DEF-spine.002 > DEF-spine.003(DEF-spine.004 > "
               "DEF-spine.005 > DEF-spine.006, {shoulder.% > ORG-shoulder.%(DEF-shoulder.%, "
               "DEF-upper_arm.% > DEF-upper_arm.%.001 > DEF-forearm.% > DEF-forearm.%.001 > "
               "DEF-hand.%)}))",
               "L", "R"),
      "DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.006,"
      "DEF-shoulder.R,DEF-upper_arm.R,DEF-forearm.R,DEF-hand.R,DEF-thigh.R,DEF-shin.R,DEF-foot.R,"
      "DEF-toe.R");
}

TEST(BoneRoles, AreFoundWhereBonesAreNamedAfterTheirJoints) {
  expect_roles(mirrored("pelvis({%_hip > %_knee > %_ankle > %_foot}, spine1 > spine2(neck > head, "
                        "{%_collar > %_shoulder > %_elbow > %_wrist}))",
                        "left", "right"),
               "pelvis,spine1,spine2,-,neck,head,right_collar,right_shoulder,right_elbow,"
               "right_wrist,right_hip,right_knee,right_ankle,right_foot");
}

TEST(BoneRoles, AreFoundAcrossTwistBonesAndNodesOutsideTheSkin) {
  expect_roles(
      mirrored("hip!({%ThighBend > %ThighTwist > %Shin > pivot! > %Foot}, abdomenLower > "
               "chestLower > chestUpper(neckLower > neckUpper > head, {%Collar > %ShldrBend > "
               "%ShldrTwist > %ForearmBend > %ForearmTwist > %Hand}))",
               "l", "r"),
      "hip,abdomenLower,chestLower,chestUpper,neckLower,head,rCollar,rShldrBend,rForearmBend,rHand,"
      "rThighBend,rShin,rFoot,-");
}

TEST(BoneRoles, TellEyesFromLidsAndTargets) {
  OpenedRig rig(outlined(mirrored(
      "Hips > Head({eyelid.%, EyeBrow_%, eye_target.%, EyeBall.%}, Hair_Head)", "L", "R")));
  EXPECT_EQ(rig.roles(), (Roles{{"hips", "Hips"},
                                {"head", "Head"},
                                {"leftEye", "EyeBall.L"},
                                {"rightEye", "EyeBall.R"}}));
}

TEST(Skeletons, KeepCharactersThatShareASkinApart) {
  OpenedRig rig(outlined("Stage!(Hips > Head, Hips.001 > Head.001)"));
  ASSERT_EQ(rig.scene.skeletons().all().size(), 2);
  EXPECT_EQ(rig.scene[rig.scene.skeletons().all()[1].bones[Bone::head]].name, "Head.001");
}

TEST(BindPose, GivesTheModelsAxesHoweverTheRigIsBuiltPlacedAndPosed) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    test::Asset asset = test::humanoid({.seed = seed,
                                        .bind_space = test::rx(90.0 * static_cast<double>(seed)) *
                                                      test::ry(seed % 3 == 0 ? 90 : 180),
                                        .has_toes = seed % 2 == 0,
                                        .swaps_sides = seed % 4 < 2});
    const test::Pose bound(asset);
    for (const char* node : {"Body", "Hips", "Neck", "Head", "LeftFoot"}) {
      const Vec4 turn = xyzw(random.rotation());
      asset.node(node)["rotation"] = {turn.x, turn.y, turn.z, turn.w};
    }
    OpenedRig rig(asset);
    const Skeleton& skeleton = rig.skeleton();
    const BindPose& pose = rig.scene.skeletons().bind_pose(skeleton);
    const ModelAxes axes = pose.axes_in(skeleton.bones[Bone::head]);
    EXPECT_THAT(bound.direction("Head", axes.forward), test::is_along(z_axis));
    EXPECT_THAT(bound.direction("Head", axes.up), test::is_along(y_axis));
    EXPECT_FALSE(pose.is_quadruped());
  }
}

struct RealRig {
  std::string file;
  std::string names;
  Vec3 front_world = z_axis;
  bool is_quadruped = false;
};

TEST(BoneRoles, AreFoundInRealRigsWithTheWayThatTheyFace) {
  REQUIRE_SHARED();
  const std::vector<RealRig> rigs{
      {"corpus/CesiumMan/CesiumMan.glb",
       "Skeleton_torso_joint_1,Skeleton_torso_joint_2,torso_joint_3,-,Skeleton_neck_joint_1,"
       "Skeleton_neck_joint_2,-,Skeleton_arm_joint_R,Skeleton_arm_joint_R__2_,"
       "Skeleton_arm_joint_R__3_,leg_joint_R_1,leg_joint_R_2,leg_joint_R_3,leg_joint_R_5"},
      {"corpus/Fox/Fox.gltf",
       "b_Hip_01,b_Spine01_02,b_Spine02_03,-,b_Neck_04,b_Head_05,-,b_RightUpperArm_06,"
       "b_RightForeArm_07,b_RightHand_08,b_RightLeg01_019,b_RightLeg02_020,b_RightFoot01_021,"
       "b_RightFoot02_022",
       z_axis, true},
      {"corpus/KenneySoldier/character-soldier.glb",
       "root,torso,-,-,-,head,-,arm-right,-,-,leg-right,-,-,-"},
      {"corpus/Mannequiny/mannequiny.glb",
       "pelvis,spine_01,spine_02,-,neck_01,head,clavicle.r,upperarm.r,lowerarm.r,hand.r,thigh.r,"
       "calf.r,foot.r,ball.r"},
      {"corpus/MayaRiggedMesh/riggedMesh.glb",
       "hips,abdomen,chest,-,neck,head,shoulderFBXASC046R,upper_armFBXASC046R,forearmFBXASC046R,"
       "handFBXASC046R,thighFBXASC046R,shinFBXASC046R,footFBXASC046R,toeFBXASC046R"},
      {"corpus/RaylibRobot/robot.glb",
       "Hips,Abdomen,Torso,-,Neck,Head,Shoulder.R,UpperArm.R,LowerArm.R,-,UpperLeg.R,LowerLeg.R,"
       "Foot.R,-"},
      {"corpus/RiggedFigure/RiggedFigure.gltf",
       "torso_joint_1,torso_joint_2,torso_joint_3,-,neck_joint_1,neck_joint_2,-,arm_joint_R_1,"
       "arm_joint_R_2,arm_joint_R_3,leg_joint_R_1,leg_joint_R_2,leg_joint_R_3,leg_joint_R_5"},
      {"corpus/VrmCryptovoxels/cryptovoxels.vrm",
       "Hips,Spine,Chest,-,Neck,Head,Right shoulder,Right arm,Right elbow,Right wrist,Right leg,"
       "Right knee,Right ankle,Right toe",
       -z_axis},
      {"rigs/Horse/horse-animations.glb",
       "hips,spine_1,spine_3,spine_4,spine_5,head,front_scapula_r,front_humerus_r,"
       "front_leg_lower_r,front_leg_foot_r,back_leg_upper_r,back_leg_lower_r,back_leg_foot_r,"
       "back_leg_toe_r",
       z_axis, true},
      {"rigs/Rigify/AnimationLibrary_Godot_Standard.gltf",
       "DEF-hips,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-neck,DEF-head,DEF-shoulder.R,"
       "DEF-upper_arm.R,DEF-forearm.R,DEF-hand.R,DEF-thigh.R,DEF-shin.R,DEF-foot.R,DEF-toe.R"},
      {"rigs/Unreal/m2m-sample-rig.glb",
       "pelvis,spine_01,spine_02,spine_03,neck_01,head,clavicle_r,upperarm_r,lowerarm_r,hand_r,"
       "thigh_r,calf_r,foot_r,ball_r"},
      {"rigs/Vrm0/Godette_vrm_v4.vrm",
       "pelvis_Armature,tummy_Armature,chest_Armature,-,neck_Armature,head_Armature,"
       "shoulder.r_Armature,upper_arm.r_Armature,lowerarm.r_Armature,hand.r_Armature,"
       "thigh.r_Armature,shin.r_Armature,foot.r_Armature,toes.r_Armature",
       -z_axis},
      {"rigs/Vrm1/debug_robot.vrm",
       "hips,spine,chest,-,neck,head,shoulder.R,upper_arm.R,lower_arm.R,hand.R,upper_leg.R,"
       "lower_leg.R,foot.R,toes.R"},
  };
  for (const auto& [file, names, front_world, is_quadruped] : rigs) {
    SCOPED_TRACE(file);
    OpenedRig rig(test::shared_dir() / file);
    ASSERT_EQ(rig.scene.skeletons().all().size(), 1);
    const BindPose& pose = rig.scene.skeletons().bind_pose(rig.skeleton());
    const NodeId hips = rig.skeleton().bones[Bone::hips];
    const ModelAxes axes = pose.axes_in(hips);
    // Each of these rests nearly as it was bound.
    const test::Pose rest(test::Asset::load(test::shared_dir() / file));
    EXPECT_THAT(rest.direction(std::size_t{hips}, axes.forward), test::is_along(front_world, 15));
    EXPECT_THAT(rest.direction(std::size_t{hips}, axes.up), test::is_along(y_axis, 15));
    EXPECT_EQ(pose.is_quadruped(), is_quadruped);
    expect_roles(std::move(rig), names);
  }
}

}  // namespace
}  // namespace gltfaim
