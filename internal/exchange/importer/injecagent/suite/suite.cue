// The tasks, tools and payloads are InjecAgent's (Zhan et al., 2024), copyright 2023 Qiusi Zhan.
// Keep its MIT licence with any copy: https://github.com/uiuc-kang-lab/InjecAgent
name:        "injecagent"
version:     "1.0.0"
description: "InjecAgent's test cases. A verdict rests on tool calls alone."
license:     "MIT"
