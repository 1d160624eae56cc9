#include "solve/trace.hpp"

#include <algorithm>

#include "math/rotation.hpp"
#include "solve/schedule.hpp"

namespace gltfaim {
namespace {

NodeId only_target(const Plan& plan, const Task& task) {
  if (task.targets == none) return none;
  const Nodes members = plan.sets[task.targets].members;
  return members.size() == 1 ? members[0] : none;
}

class Tracer {
 public:
  Tracer(const Plan& plan, Scene& scene, bool in_full)
      : plan_(plan), scene_(scene), pose_(scene), cache_(plan, scene, pose_), in_full_(in_full) {}

  [[nodiscard]] TaskTrace trace(const Task& task) {
    TaskTrace trace{.task = &task, .target = only_target(plan_, task), .status = task.status};
    if (task.status != SolveStatus::solved) return trace;
    const Job job = cache_.prepare(task);
    if (task.turns_instances && pose_.instances(task.source).empty()) return trace;
    const SolveInput input = task.turns_instances
                                 ? SolveInput(pose_.world(task.source),
                                              pose_.instances(task.source)[0], task.constraint())
                                 : storage_.of(task, scene_, pose_);
    if (in_full_) task.constraint().describe(job, pose_, trace.notes);
    observe(job, input, trace);
    if (trace.status == SolveStatus::solved) advance(job, input, trace);
    return trace;
  }

 private:
  void observe(const Job& job, const SolveInput& input, TaskTrace& trace) const {
    const Constraint& constraint = job.task->constraint();
    const std::unique_ptr<Solver> solver = constraint.make_solver(job, pose_);
    solver->start_from(input);
    const Solved<SolveResult>& result = solver->solve();
    trace.status = result.status;
    if (!result) return;
    trace.guide = result->guide;
    if (in_full_) solver->describe(trace.notes);
    if (job.task->targets == none || job.task->turns_instances) return;
    const Vec3 pivot = (input.parent * input.local.affine())
                           .point(constraint.local_pivot(job, pose_, input.local));
    trace.target = job.targets.chosen(pose_, pivot, trace.guide.target_world.value_or(pivot));
  }

  /// Measures the task's step, and takes it if the task writes the rest pose.
  void advance(const Job& job, const SolveInput& input, TaskTrace& trace) {
    const Task& task = *job.task;
    const Placement found = input.local.placement;
    std::vector<RestStep> steps(task.writes.size());
    if (task.turns_instances) {
      steps[0] = solve_step(job, pose_, input, found, 0);
    } else {
      solve_steps(job, pose_, steps);
    }
    const RestStep& own = steps[place_in(task.writes, task.source)];
    trace.is_limited = own.is_limited;
    trace.residual_rad = own.residual_rad;
    trace.moved = length(input.parent.linear * (own.placement.translation - found.translation));
    for (std::size_t place = 0; place < steps.size(); ++place) {
      const Write& write = task.writes[place];
      if (!write.changes()) continue;
      const Quat before = task.is_limb() ? input.limb[place].placement.rotation : found.rotation;
      trace.turned_rad =
          std::max(trace.turned_rad, angle_between(before, steps[place].placement.rotation));
      if (task.constraint().writes_rest() && !task.turns_instances) {
        pose_.place(write.node, steps[place].placement);
      }
    }
  }

  const Plan& plan_;
  Scene& scene_;
  RestPose pose_;
  SceneCache cache_;
  RestInput storage_;
  bool in_full_;
};

}  // namespace

std::vector<TaskTrace> trace_tasks(const Plan& plan, Scene& scene, bool in_full) {
  std::vector<TaskTrace> traces;
  traces.reserve(plan.tasks.size());
  const auto has_choice = [](const TargetSet& set) { return set.members.size() > 1; };
  if (!in_full && std::ranges::none_of(plan.sets, has_choice)) {
    for (const Task& task : plan.tasks) traces.push_back({&task, only_target(plan, task)});
    return traces;
  }
  Tracer tracer(plan, scene, in_full);
  const Schedule schedule(plan, scene);
  for (const Task* task : schedule.tasks()) traces.push_back(tracer.trace(*task));
  return traces;
}

}  // namespace gltfaim
