"""What each tone looks like."""

from linclass_scenes.words.text import Tone

THEMES = {
    "dark": {
        Tone.TEXT: "#eef1f6",
        Tone.MUTED: "#a3acbb",
        Tone.FIRST: "#56b4e9",
        Tone.SECOND: "#f0a81c",
        Tone.WEIGHTS: "#c9b4ff",
        Tone.REGION: "#2fd49c",
        Tone.MISTAKE: "#ff6680",
        Tone.DIM: "#66738c",
        Tone.GRID: "#2b3240",
        Tone.PANEL: "#191d27",
        Tone.BACKGROUND: "#10131b",
        Tone.SHADE: "#0b0d14",
        Tone.GLOBE: "#434f6b",
    },
    "light": {
        Tone.TEXT: "#161a22",
        Tone.MUTED: "#4d5666",
        Tone.FIRST: "#0463a6",
        Tone.SECOND: "#ad5700",
        Tone.WEIGHTS: "#6535cf",
        Tone.REGION: "#006a4a",
        Tone.MISTAKE: "#c60c4a",
        Tone.DIM: "#7c879b",
        Tone.GRID: "#d5dae3",
        Tone.PANEL: "#f3f5f9",
        Tone.BACKGROUND: "#ffffff",
        Tone.SHADE: "#c2c9d8",
        Tone.GLOBE: "#ffffff",
    },
}
