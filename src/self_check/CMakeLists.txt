hf2q_module(self_check USES state backends/reference backends/cpu backends/metal backends/vulkan)
