#include <iostream>

#include <gltfaim/gltfaim.hpp>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: aim SCENE RULES OUTPUT\n";
    return 2;
  }
  const auto rules = gltfaim::Rules::from_files({argv[2]});
  const gltfaim::SceneResult result = gltfaim::apply_rules(argv[1], rules, argv[3]);

  for (const gltfaim::Diagnostic& fault : result.diagnostics) {
    std::cerr << fault.where << ": " << fault.message << '\n';
  }
  for (const gltfaim::NodeResult& node : result.nodes) {
    std::cout << node.name << " turned by " << node.turned_deg << " degrees\n";
  }
  return static_cast<int>(result.verdict);
}
