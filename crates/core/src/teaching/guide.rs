//! The guide section: this machine's paths and tools, in brief.

use super::{Guide, SKILL_NAME, Situation, join, when};

const WINDOWS_FACTS: &str = "\
- Write paths with forward slashes: `src/main.rs`, `C:/Users/me` or `/c/Users/me`. Quote any with spaces. Inside code \
and config files only the `C:/` form works.
- Unix tools take dash options. Windows programs take their switches with one slash, unchanged: `taskkill /PID 1234`.
- Run a batch file as `./build.bat`.
- Variable names are case-sensitive: `$TEMP`, `$USERPROFILE`.
- Windows programs may write in the system code page. `PYTHONUTF8=1` makes Python use UTF-8.";

/// Programs that agents reach for and that a machine may lack. A fixed list keeps the text short and the same from
/// request to request, and no name from the machine enters the prompt.
const NOTABLE: &str = "grep sed awk find xargs diff git rg fd jq curl wget tar zip unzip make perl iconv python python3 \
    py uv node npm pnpm cargo go java dotnet gcc docker gh";

impl Situation<'_> {
    /// The guide section. Where the model has no skill tool, `Guide::Full` puts the manual in it.
    pub fn guide_section(&self, guide: Guide, skill_tool: bool) -> String {
        match guide {
            Guide::Off => String::new(),
            Guide::Compact => self.brief(),
            Guide::Full if skill_tool => {
                format!(
                    "{}\n\nWhen a shell command fails and you cannot see why, load the `{SKILL_NAME}` skill.",
                    self.brief()
                )
            }
            Guide::Full => self.manual(),
        }
    }

    fn brief(&self) -> String {
        let heading = format!("{} on this machine:", self.name_and_version());
        join(&[&heading, when(self.on_windows(), WINDOWS_FACTS), &self.tools()], "\n")
    }

    pub(super) fn name_and_version(&self) -> String {
        let is_plain = |version: &&str| {
            version.len() <= 24 && version.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-+".contains(&byte))
        };
        join(&["Niubash", self.profile.version.as_deref().filter(is_plain).unwrap_or_default()], " ")
    }

    /// List items about the programs that the probe saw.
    pub(super) fn tools(&self) -> String {
        let profile = self.profile;
        if !profile.probed {
            return "- Check for a program with `command -v NAME` before you rely on it.".to_owned();
        }
        let list = |label: &str, belongs: &dyn Fn(&str) -> bool| {
            let names: Vec<&str> = NOTABLE.split(' ').filter(|name| belongs(name)).collect();
            if names.is_empty() { String::new() } else { format!("- {label}: {}.", names.join(", ")) }
        };
        let applies = |name: &str| self.on_windows() || name != "py";
        let shells = if profile.is_own_shell("bash") && profile.is_own_shell("sh") {
            "- `bash` and `sh` are Niubash too."
        } else {
            "- Start a script with `niu FILE`: do not count on `bash` or `sh` being Niubash."
        };
        let wpm = "- `wpm search NAME` and `wpm install NAME` add Unix tools.";
        join(
            &[
                &list("Installed, among others", &|name| profile.has_program(name)),
                &list("Not on PATH", &|name| {
                    applies(name) && !profile.has_program(name) && !profile.is_store_stub(name)
                }),
                &list("Only a Microsoft Store stub", &|name| profile.is_store_stub(name)),
                when(self.on_windows() && profile.has_program("wpm"), wpm),
                shells,
            ],
            "\n",
        )
    }
}
