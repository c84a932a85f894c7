//! Cmdlets that reach outside the scratch folder: to a server and to a process that the test starts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use niubash_core::machine::Platform;

use crate::differential::assert_same;

/// Answers with what it was asked.
fn echo(stream: TcpStream) {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| {
        head.iter().find(|line| line.to_lowercase().starts_with(name)).map_or("", |line| line[name.len()..].trim())
    };
    let mut body = vec![0; header("content-length:").parse().unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    let kind = header("content-type:").strip_prefix("application/json").map_or("", |_| "json");
    let answer = format!("{} token={} {kind} body={}", head[0], header("x-token:"), String::from_utf8(body).unwrap());
    let status = if head[0].contains("/missing") { "404 Not Found" } else { "200 OK" };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close",
        answer.len()
    );
    write!(reader.get_mut(), "{head}\r\n\r\n{answer}").unwrap();
}

pub const WEB: &str = r#"
(Invoke-WebRequest URL/a?b=1 -UseBasicParsing).Content
(Invoke-WebRequest -Uri URL -TimeoutSec 20).StatusCode
Invoke-WebRequest URL -OutFile 'out dir\page.txt'
Invoke-WebRequest URL/missing -OutFile plain.txt
iwr URL -Method Post -Body '@{"a": "$b"}' -ContentType application/json -Headers @{ 'X-Token' = 'a b' } | Select-Object -ExpandProperty Content
Invoke-RestMethod -Uri URL/x -Method Delete -Headers @{ 'X-Token' = "$env:GREETING" } -UseBasicParsing -TimeoutSec 20; 'end'
Invoke-RestMethod URL -Method Put -Body 'a=1' -ContentType 'application/json' -OutFile answer.txt
irm URL -Method Post
"#;

#[test]
fn web_requests() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(|stream| echo(stream.unwrap())));
    assert_same(crate::lines(WEB).map(|line| format!("[linux] {}", line.replace("URL", &url))));
}

pub const STOPPING: &str = "Stop-Process -Id NUMBER -Force";

#[test]
fn stopping_a_process() {
    use std::os::unix::process::ExitStatusExt;
    let home = tempfile::tempdir().unwrap();
    for (shell, is_rewritten) in [(toolbox::pwsh(), false), (toolbox::niu(), true)] {
        let mut child = Command::new("sleep").arg("60").spawn().unwrap();
        let command = STOPPING.replace("NUMBER", &child.id().to_string());
        let command = if is_rewritten { crate::rewrite(Platform::Linux, &command).unwrap() } else { command };
        crate::differential::isolated(shell, home.path()).args(["-c", &command]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9), "{command}");
    }
}

/// Never run: a name could match processes that are not the test's.
pub const STOPPING_BY_NAME: &str = "Stop-Process -Name node; Get-Process -Name a, b | Stop-Process";

#[test]
fn stopping_by_name_matches_whole_names() {
    let rewrite = |platform| crate::rewrite(platform, STOPPING_BY_NAME).unwrap();
    assert_eq!(rewrite(Platform::Linux), "pkill -9 -ix node; pkill -9 -ix 'a|b'");
    assert_eq!(
        rewrite(Platform::Windows),
        "taskkill /F /IM node.exe >/dev/null; taskkill /F /IM a.exe /IM b.exe >/dev/null"
    );
}
