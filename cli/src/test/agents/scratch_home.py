"""Points each agent at the mock model, in a home folder of its own."""
import json
import os
from pathlib import Path

MODELS = {"pi": "mock/m", "claude": "claude-sonnet-4-5", "codex": "m", "gemini": "gemini-2.5-flash", "copilot": "m", "opencode": "mock/m"}


def prepare(home: Path, model: str, programs: Path) -> dict[str, str]:
    """Returns the whole environment, which has no variable of the caller's that names an agent's folder or key."""
    files = {
        ".pi/agent/models.json": json.dumps(
            {"providers": {"mock": {"baseUrl": f"{model}/v1", "api": "openai-completions", "apiKey": "dummy", "models": [{"id": "m"}]}}}),
        ".codex/config.toml": 'model = "m"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n'
                              f'[model_providers.mock]\nname = "mock"\nbase_url = "{model}/v1"\nwire_api = "responses"\n',
        ".gemini/settings.json": json.dumps({"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": False}}),
        ".config/opencode/opencode.json": json.dumps({"model": "mock/m", "provider": {"mock": {
            "npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{model}/v1", "apiKey": "dummy"}, "models": {"m": {}}}}}),
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return {
        "HOME": str(home), "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "JAVA_HOME": os.environ.get("JAVA_HOME", ""), "CI": "1",
        "PI_OFFLINE": "1",
        "ANTHROPIC_BASE_URL": model, "ANTHROPIC_API_KEY": "dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "GOOGLE_GEMINI_BASE_URL": model, "GEMINI_API_KEY": "dummy", "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "COPILOT_PROVIDER_BASE_URL": f"{model}/v1", "COPILOT_MODEL": "m", "COPILOT_OFFLINE": "true",
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
    }
