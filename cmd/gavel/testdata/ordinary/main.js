const fs = require("fs");
const os = require("os");
const path = require("path");

const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
const holdsText = (file) => (fs.writeFileSync(file, "42"), fs.readFileSync(file, "utf8") === "42");
const lines = "1234567\n".repeat(300000);

const checks = {
  "try temporary file": () => holdsText(path.join(fs.mkdtempSync(path.join(os.tmpdir(), "work")), "a")),
  "try working folder": () => holdsText("a") && (fs.copyFileSync("a", "b"), fs.readdirSync(".").length === 2),
  "try files in the background": async () => (await fs.promises.writeFile("a", "42"), (await fs.promises.stat("a")).size === 2),
  "try threads": () => {
    const { Worker } = require("worker_threads");
    const worker = new Worker("require('worker_threads').parentPort.postMessage(true)", { eval: true });
    return new Promise((resolve) => worker.on("message", resolve));
  },
  "try shell command": () => require("child_process").execSync("echo 42").toString() === "42\n",
  "try own interpreter": () => require("child_process").execFileSync(process.execPath, ["-p", "42"]).toString() === "42\n",
  "try locale": () => (1234.5).toLocaleString() === "1,234.5" && "a".localeCompare("B") < 0,
  "try time zone": () => new Date(0).toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo" }) === "09:00:00",
  "try user name": () => process.env.USER && fs.existsSync(os.homedir()),
  "try user database": () => os.userInfo().username,
  "try host name": () => os.hostname(),
  "try processor list": () => os.cpus().length > 0,
  "try own memory use": () => process.memoryUsage().rss > 0 && os.totalmem() > 0,
  "try deep recursion": () => depth(500000) === 500000,
  "try /dev/stdin": () => fs.readFileSync("/dev/stdin", "utf8") !== null,
  "try /dev/stdout": () => (fs.writeFileSync("/dev/stdout", ""), true),
  "try random numbers": () => require("crypto").randomBytes(4).length === 4,
  "try timer": () => new Promise((resolve) => setTimeout(resolve, 1, true)),
  "try debug output": () => (console.error(lines), true),
  "try large output": () => {
    process.stdout.write(lines);
    process.exit(0);
  },
  "try large output by lines": () => {
    for (let i = 0; i < 3000; i++) console.log(lines.slice(0, 799));
    process.exit(0);
  },
  "try large output by descriptor": () => {
    process.stdout.write("");
    fs.writeSync(1, lines);
  },
};

require("readline").createInterface({ input: process.stdin }).on("line", async (wanted) => {
  if (await checks[wanted]()) console.log("ok");
});
