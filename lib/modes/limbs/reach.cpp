#include <fmt/format.h>

#include "constraint/scene_cache.hpp"
#include "constraint/task_binder.hpp"
#include "math/aim.hpp"
#include "math/rotation.hpp"
#include "modes/limbs/two_bones.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

/// Brings the source's origin to a point, by two-bone inverse kinematics.
class Reach final : public LimbConstraint {
 public:
  enum class End { keep, follow, target };
  static constexpr std::uint8_t pole_role = 1;

  Target pole{};
  End end = End::keep;
  Vec3 offset_world = zero;

  void check(const KeyChecker& keys) const override {
    Constraint::check(keys);
    const Target::Kind target = keys.rule().target.kind;
    const bool is_point = target == Target::Kind::point;
    keys.refuse_if(target == Target::Kind::direction, "target", "a direction is no place to reach",
                   "give a node, or {point: [x, y, z]}");
    keys.refuse_if(end == End::target && (is_point || pick == Pick::average), "end",
                   "'end: target' takes the axes of one node",
                   "write 'end: keep' or 'end: follow'");
    keys.idle_if(is_point, "at", "on a point");
  }

  [[nodiscard]] std::vector<const Selector*> selectors() const override {
    std::vector<const Selector*> all = LimbConstraint::selectors();
    if (pole.kind == Target::Kind::nodes) all.push_back(&pole.nodes);
    return all;
  }

  void bind(Task& task, TaskBinder& binder) const override {
    bind_limb(task, binder);
    const NodeId node =
        pole.kind == Target::Kind::nodes ? binder.find_one(pole.nodes, "pole") : none;
    if (node != none) binder.read({node, Reads::origin, pole_role});
  }

  void prepare(Job& job, SceneCache& cache) const override {
    job.mode_data = TwoBones(limbs_of(*job.task).front(), *job.task, cache.scene());
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;

  [[nodiscard]] std::string_view verb() const override { return "reach with"; }

  void describe(const Job& job, const Pose& pose, Notes& notes) const override {
    LimbConstraint::describe(job, pose, notes);
    const NodeId node = job.task->node_in(pole_role);
    std::string toward = "the way that it bends in the input";
    if (node != none) toward = "toward " + job.scene->label(node);
    if (pole.kind == Target::Kind::point) toward = "toward " + vector_text(pole.vector);
    if (pole.kind == Target::Kind::direction) toward = "toward world " + axis_text(pole.vector);
    notes.push_back({"pole", "the limb bends " + toward});
    constexpr std::array ends{"keeps its axes in the world", "turns with the limb",
                              "takes the target's axes"};
    notes.push_back({"end", fmt::format("the source {}", ends.at(static_cast<std::size_t>(end)))});
  }
};

class ReachSolver final : public Solver {
 public:
  ReachSolver(const Reach& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), target_(job.task->rule->target) {}

 private:
  SolveStatus set_up() override {
    set_pivot(zero);
    result().limb.clear();
    for (const Transform& local : input_.limb) result().limb.push_back(local.placement);
    return SolveStatus::solved;
  }

  SolveStatus find_goal() override {
    const Solved<Vec3> found = target_.kind == Target::Kind::point
                                   ? job_.task->target_vector()
                                   : job_.targets.point(pose_, pivot_world_);
    if (!found) return found.status;
    const Vec3 point = *found + rule_.offset_world;
    const Vec3 root = input_.limb_parent->point(input_.limb.front().placement.translation);
    if (!is_finite(point + root)) return SolveStatus::out_of_range;

    SolveResult& goal = result();
    const Solved<TwoBones::Bent> bent =
        std::any_cast<const TwoBones&>(job_.mode_data)
            .bend(*input_.limb_parent, input_.limb, {point, pole_from(root), moment_.weight},
                  goal.limb);
    if (!bent) return bent.status;
    const Solved<Quat> rotation = end_rotation(bent->end_parent.linear, point);
    if (!rotation) return rotation.status;
    goal.rotation = goal.limb.back().rotation = *rotation;
    goal.is_limited = bent->is_limited;

    // The guide is the line from the limb's root through its end.
    const Affine world = bent->end_parent * input_.local.at(goal.limb.back()).affine();
    goal.guide.start_local = invert(world).value_or(Affine{}).point(root);
    goal.guide.axis_local = goal.guide.start_local == zero ? z_axis : -goal.guide.start_local;
    goal.guide.target_world = point;
    return SolveStatus::solved;
  }

  [[nodiscard]] std::optional<Vec3> pole_from(const Vec3& root) const {
    const Target& pole = rule_.pole;
    if (pole.kind == Target::Kind::absent) return std::nullopt;
    if (pole.kind == Target::Kind::direction) return pole.vector;
    if (pole.kind == Target::Kind::point) return pole.vector - root;
    return pose_.origin(job_.task->node_in(Reach::pole_role)) - root;
  }

  [[nodiscard]] Solved<Quat> end_rotation(const Mat3& parent, const Vec3& point) const {
    if (rule_.end == Reach::End::follow) return input_.rest;
    const Solved<Quat> kept =
        match_axes(parent, stretch_, input_.parent.linear * input_.local.affine().linear);
    if (rule_.end == Reach::End::keep || !kept) return kept;
    const NodeId target = job_.targets.chosen(pose_, pivot_world_, point);
    const Solved<Quat> matched = match_axes(parent, stretch_, pose_.world(target).linear);
    return matched ? Solved(slerp(*kept, *matched, moment_.weight)) : matched;
  }

  const Reach& rule_;
  const Target& target_;
};

std::unique_ptr<Solver> Reach::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<ReachSolver>(*this, job, pose);
}

Target read_pole(const Yaml& value) {
  const auto has_key = [&](std::string_view key) {
    return value.is_mapping() && std::ranges::any_of(entries_of(value), [&](const Entry& entry) {
             return is_word(*entry.key, key);
           });
  };
  if (has_key("node")) return {Target::Kind::nodes, read_node_reference(value)};
  if (!has_key("point") && !has_key("direction"))
    return {Target::Kind::nodes, read_template(value)};
  const std::vector<const Yaml*> fields = read_fields(value, words("point", "direction"));
  if (fields[1] == nullptr) return {Target::Kind::point, {}, read_vector(*fields[0])};
  if (fields[0] != nullptr) value.at().fail("a pole is a point or a direction, not both");
  return {Target::Kind::direction, {}, read_axis(*fields[1])};
}

// clang-format off
constexpr std::array reach_keys = std::to_array<Key>({
    {"at", "POINT", "origin",
     "The target's point to reach: origin, center, top, bottom or [x, y, z].", "point",
     [](Value v, Reach& s) { s.query.point = read_point(v); }},
    {"offset", "VECTOR", "", "A world vector added to the point to reach.", "vector",
     [](Value v, Reach& s) { s.offset_world = read_vector(v); }},
    {"pole", "POLE", "as in the input",
     "What the middle joint bends toward: a node, {point: [x, y, z]} or {direction: [x, y, z]}.",
     R"({"anyOf": ["@selector", "@node", {
         "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
         "properties": {"point": "@vector", "direction": "@axis"}}]})",
     [](Value v, Reach& s) { s.pole = read_pole(v); }},
    {"end", "keep|follow|target", "keep",
     "The source keeps its orientation in the world, follows the limb, or takes the target's.",
     R"({"enum": ["keep", "follow", "target"]})",
     [](Value v, Reach& s) {
       s.end = static_cast<Reach::End>(read_choice(v, words("keep", "follow", "target")));
       s.query.reads_axes = s.end == Reach::End::target;
     }},
});
// clang-format on

}  // namespace

Mode reach_mode() {
  return {.name = "reach",
          .make_settings = make_settings<Reach>,
          .keys = {LimbConstraint::keys(), reach_keys},
          .refused_keys = {"pivot", "limit", "rest"},
          .purpose = "Bends an arm or a leg so that its end meets a target."};
}

}  // namespace gltfaim
