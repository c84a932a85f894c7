// Commands of the kinds that agents write on Windows. They are only ever parsed.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const raw = String.raw
const cd = raw`cd "C:\Users\me\source\repos\shop"`

const bash = [
  'git status --short && git log --oneline -10',
  'ls -la src/components/',
  `${cd} && npm run build 2>&1 | tail -40`,
  `${cd} && npx tsc --noEmit 2>&1 | grep -E "error TS" | head -20`,
  `${cd} && git add -A && git commit -m "$(cat <<'EOF'\nfix(cart): keep the coupon when the address changes\n\nThe reducer rebuilt the cart from its items and dropped everything else.\nEOF\n)"`,
  raw`cat "C:\Users\me\source\repos\shop\src\cart\reducer.ts" | head -120 | tail -40`,
  raw`find "C:\Users\me\source\repos\shop\src" -name "*.tsx" -not -path "*/node_modules/*" | head -50`,
  raw`grep -rn "useCart\|CartProvider" src --include="*.ts" --include="*.tsx" | head -30`,
  'cd /c/Users/me/source/repos/shop/server && cargo test --lib orders:: 2>&1 | tail -30',
  'curl -s -o /dev/null -w "%{http_code}" http://localhost:5173/ || echo "not up yet"',
  `curl -s -X POST http://localhost:3000/api/orders -H "Content-Type: application/json" -d '{"sku":"A-1","note":"加急"}'`,
  'sleep 5 && netstat -ano | grep ":5173" | grep LISTENING',
  'for f in src/pages/*.tsx; do echo "== $f"; wc -l < "$f"; done',
  'if [ -f .env.local ]; then grep -c "=" .env.local; else echo "no .env.local"; fi',
  `python - <<'PY'\nimport json, pathlib\nrows = json.loads(pathlib.Path("data/orders.json").read_text(encoding="utf-8"))\nfor row in rows[:5]:\n    print(f"{row['id']:>6} {row['total']:.2f}")\nPY`,
  `node -e "const p = require('./package.json'); console.log(Object.keys(p.dependencies).join(', '))"`,
  "sed -n '40,95p' src/api/client.ts",
  'mkdir -p docs/decisions && cp templates/decision.md docs/decisions/0007-payments.md',
  'git diff HEAD~1 --stat -- src/ | tail -15; git branch --show-current',
  'NODE_ENV=test npx vitest run src/cart --reporter=dot 2>&1 | tail -25',
  `${cd} && gh pr view 42 --json title,state,reviews --jq '.reviews[] | .state'`,
  'which python || which python3; python --version 2>/dev/null',
  `cat > src/cart/total.ts <<'EOF'\nimport type { Item } from './types'\n\nexport function total(items: Item[]): number {\n  return items.reduce((sum, item) => sum + item.price * item.count, 0)\n}\nEOF`,
  'echo "changed: $(git diff --name-only | wc -l) files"',
]

const powershell = [
  raw`Get-Content -Path .\src\cart\reducer.ts -TotalCount 120`,
  'Get-Content -LiteralPath "src/api/client.ts" | Select-Object -Skip 39 -First 56',
  'Get-Content -Raw -Encoding UTF8 package.json',
  raw`Get-Content logs\server.log -Tail 50`,
  "$lines = Get-Content 'src/app.py'; $lines[10..40]",
  "$lines = Get-Content src/app.py; for ($i = 99; $i -lt 160; $i++) { '{0,4}: {1}' -f ($i + 1), $lines[$i] }",
  "$i = 0; Get-Content src/app.py | ForEach-Object { $i++; if ($i -ge 20 -and $i -le 80) { '{0}: {1}' -f $i, $_ } }",
  raw`Select-String -Path src\*.py -Pattern 'def create_order' -Context 2,12`,
  'Get-ChildItem -Path src -Recurse -Filter *.tsx | Select-Object -ExpandProperty FullName',
  "if (Test-Path .env.local) { Get-Content .env.local } else { Write-Output 'missing' }",
  '(Get-Content README.md).Count',
  '[Console]::OutputEncoding = [System.Text.Encoding]::UTF8; Get-Content docs/说明.md -Encoding UTF8',
  "$env:NODE_ENV = 'test'; npm test 2>$null",
  "@'\nimport sys\nprint(sys.version)\n'@ | python -",
  'New-Item -ItemType Directory -Force -Path build/out | Out-Null',
  'Get-Process node | Where-Object { $_.CPU -gt 10 } | Format-Table Id, CPU',
]

/** The `agent-*` rows of a corpus folder, or without one, the commands above. */
export function agentCommands(dialect, corpus) {
  if (!corpus) return { bash, powershell }[dialect]
  const file = join(corpus, `${dialect}.jsonl`)
  const rows = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const commands = rows.filter(({ source }) => source?.startsWith('agent-')).map(({ command }) => command)
  if (commands.length === 0) throw new Error(`${file} has no row whose source begins with agent-`)
  return commands
}
