hf2q_tests(formats hf2q_formats)
