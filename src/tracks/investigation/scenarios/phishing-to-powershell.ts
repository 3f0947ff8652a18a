import * as act from "../world/activities/index.js";
import { hex } from "../world/identifiers.js";
import type { Origin, Outsider, Person, Process } from "../world/model.js";
import type { Scenario } from "./kit/scenario.js";
import type { Scene } from "./kit/scene.js";
import { byVpnAlone, serverOf, stealBrowserPasswords } from "./kit/windows-steps.js";

interface Stage {
  reader: Person;
  workbook: string;
  share: string;
}

const TOPICS = [
  "Rates",
  "Price_List",
  "Expenses",
  "Forecast",
  "Order_Form",
  "Commission",
  "Timesheet",
  "Stock_Count",
];
const SUBJECTS = [
  "Please review today",
  "Figures for this month",
  "Re: the sheet you asked for",
  "Action needed",
];

function mailWorkbook(scene: Scene, from: Outsider, to: Person[], attachment: string): void {
  const [subject, sender] = [
    scene.random.pick(SUBJECTS),
    scene.random.pick(["accounts", "office", "billing"]),
  ];
  for (const person of to)
    act.deliverMail(scene, { from, to: person, subject, sender, attachment });
}

function saveToShare(scene: Scene, { workbook, share }: Stage, user: Person, from: Origin): void {
  const logon = { user, from, to: scene.company.fileServer, via: "smb" } as const;
  const session = scene.incidentally(() => act.logOn(scene, logon));
  act.useShare(scene, session, share, workbook, "write");
}

function openFromMail(scene: Scene, { reader, workbook }: Stage): Process {
  scene.fact(-0.5, `${reader.name} opened the attachment.`, "T1204.002");
  return act.openAttachment(scene, reader, workbook);
}

function openFromShare(scene: Scene, { reader, workbook, share }: Stage): Process {
  const { fileServer } = scene.company;
  scene.fact(-0.5, `${reader.name} opened ${workbook} from the ${share} share.`, "T1204.002");
  const excel = act.run(
    scene,
    act.desktop(scene, reader),
    `EXCEL.EXE "\\\\${fileServer.name}\\${share}\\${workbook}"`,
  );
  const logon = { user: reader, from: reader.workstation, to: fileServer, via: "smb" } as const;
  const session = scene.incidentally(() => act.logOn(scene, logon));
  act.useShare(scene, session, share, workbook);
  return excel;
}

/** What the macro does first, which is the same whoever wrote it. */
function runMacro(scene: Scene, excel: Process, site: Outsider): Process {
  const { host, user } = excel;
  const script = `C:\\Users\\${user.name}\\AppData\\Local\\Temp\\${hex(scene.random, 6)}.ps1`;
  scene.alerted(0, "T1059.005", "T1059.001");
  const shell = act.run(
    scene,
    excel,
    `powershell.exe -NoProfile -WindowStyle Hidden -File ${script}`,
  );
  act.raiseHostAlert(scene, host, {
    level: 12,
    description: "An Office application started PowerShell.",
    user: user.name,
    data: { parentImage: excel.image },
  });
  scene.fact(0.2, `PowerShell on ${host.name} called ${site.domain}.`, "T1071.001");
  act.connect(scene, shell, site);
  return shell;
}

function scheduleRefresh(scene: Scene, shell: Process): void {
  const name = scene.random.pick(["Refresh", "SheetSync", "DataUpdate"]);
  const script = `C:\\Users\\${shell.user.name}\\AppData\\Roaming\\${name}.ps1`;
  scene.fact(2, `It set up the scheduled task ${name}.`, "T1053.005");
  act.writeFile(scene, shell, script);
  act.createTask(scene, shell, name, `powershell.exe -WindowStyle Hidden -File ${script}`);
}

function takeOver(scene: Scene, excel: Process, intruder: Outsider): Process {
  const shell = runMacro(scene, excel, intruder);
  scheduleRefresh(scene, shell);
  scene.compromised(shell.host, shell.user, intruder);
  return shell;
}

function mailedLure(scene: Scene, stage: Stage): void {
  const { reader, workbook } = stage;
  const [sender, intruder] = [
    scene.cast.outsider({ leaning: "hostile" }),
    scene.cast.outsider({ leaning: "hostile" }),
  ];
  scene.root(
    -scene.random.int(10, 120),
    `${reader.name} was mailed ${workbook} from ${sender.domain}.`,
    "T1566.001",
  );
  mailWorkbook(scene, sender, [reader, scene.cast.one(scene.company.staff)], workbook);
  const shell = takeOver(scene, openFromMail(scene, stage), intruder);
  stealBrowserPasswords(scene, 9, shell, intruder);

  const user = scene.cast.one(scene.company.serviceAccounts);
  const server = serverOf(scene, user);
  scene.fact(20, `The intruder found the password of ${user.name} in a setup file.`, "T1552.001");
  act.readFile(scene, shell, `C:\\ProgramData\\IT\\Setup\\${user.name}.credentials.xml`);
  scene.fact(
    35,
    `${user.name} logged on to ${server.name} and listed its administrators.`,
    "T1021.006",
    "T1078.002",
    "T1069.001",
  );
  const session = act.logOn(scene, { user, from: shell, to: server, via: "winrm" });
  scene.wait(scene.random.int(20, 70));
  act.run(scene, session, "net.exe localgroup Administrators");
  scene.compromised(sender, server, user);
}

/** The colleague who fetched it never opened it, so nothing of theirs is compromised. */
function downloadedTemplate(scene: Scene, stage: Stage): void {
  const { workbook, share } = stage;
  const finder = scene.cast.one(scene.company.staff);
  const [site, intruder] = [
    scene.cast.outsider({ leaning: "hostile" }),
    scene.cast.outsider({ leaning: "hostile" }),
  ];
  scene.root(
    -scene.random.int(80, 120),
    `${finder.name} downloaded ${workbook} from ${site.domain}.`,
  );
  act.http(scene, finder.workstation, site, {
    uri: `/templates/${workbook}`,
    received: scene.random.int(6e4, 4e5),
  });
  act.writeFile(
    scene,
    act.desktop(scene, finder, "msedge.exe"),
    `C:\\Users\\${finder.name}\\Downloads\\${workbook}`,
  );
  scene.fact(-scene.random.int(40, 75), `${finder.name} put it on the ${share} share.`);
  saveToShare(scene, stage, finder, finder.workstation);
  stealBrowserPasswords(
    scene,
    14,
    takeOver(scene, openFromShare(scene, stage), intruder),
    intruder,
  );
  scene.compromised(site);
}

function taintedShare(scene: Scene, stage: Stage): void {
  const colleague = scene.cast.one(scene.company.developers);
  const { tunnel, intruder } = byVpnAlone(scene, -scene.random.int(90, 120), colleague, "stolen");
  scene.fact(
    -scene.random.int(40, 75),
    `The intruder overwrote ${stage.workbook} as ${colleague.name}.`,
    "T1080",
  );
  saveToShare(scene, stage, colleague, tunnel);
  const shell = takeOver(scene, openFromShare(scene, stage), intruder);
  scene.fact(12, "The intruder listed the domain's controllers and trusts.", "T1482", "T1018");
  act.run(scene, shell, `nltest.exe /dclist:${scene.company.domain}`);
  act.run(scene, shell, "nltest.exe /domain_trusts");
}

function colleaguesMacro(scene: Scene, stage: Stage): void {
  const { workbook, share, reader } = stage;
  const author = scene.cast.one(scene.company.developers);
  const feed = scene.cast.outsider({ leaning: "harmless" });
  scene.note(
    author,
    `Builds workbooks for other teams, with macros that fetch figures from ${feed.domain}.`,
  );
  scene.root(
    -scene.random.int(90, 120),
    `${author.name} wrote and tried the macro at their own desk.`,
  );
  const explorer = act.unlock(scene, author);
  scene.wait(scene.random.int(30, 120));
  const excel = act.run(
    scene,
    explorer,
    `EXCEL.EXE "C:\\Users\\${author.name}\\Documents\\${workbook}"`,
  );
  scene.wait(scene.random.int(200, 500));
  act.connect(
    scene,
    act.run(scene, excel, "powershell.exe -NoProfile -NoExit -File Get-Figures.ps1"),
    feed,
  );
  scene.root(-scene.random.int(40, 75), `${author.name} put ${workbook} on the ${share} share.`);
  saveToShare(scene, stage, author, author.workstation);
  const shell = runMacro(scene, openFromShare(scene, stage), feed);
  scene.aside(0.5);
  act.writeFile(
    scene,
    shell,
    `C:\\Users\\${reader.name}\\Documents\\${workbook.replace(".xlsm", ".csv")}`,
  );
  scheduleRefresh(scene, shell);
}

export const phishingToPowershell: Scenario<Stage> = {
  name: "phishing_to_powershell",
  incidentType: "execution",
  stage: (cast) => ({
    reader: cast.one(cast.company.staff),
    workbook: `${cast.one(TOPICS)}_${cast.random.int(1000, 9999)}.xlsm`,
    share: cast.random.pick(["Templates", "Common", "Projects"]),
  }),
  alert: ({ reader, workbook }) => ({
    title: "Excel started a hidden PowerShell",
    description: `EXCEL.EXE started PowerShell with a hidden window on ${reader.workstation.name}, seconds after ${reader.name} opened ${workbook}.`,
    severity: "high",
    host: reader.workstation,
    user: reader,
  }),
  attacks: [
    { category: "phishing", play: mailedLure },
    { category: "malicious_download", play: downloadedTemplate },
    { category: "stolen_credentials", play: taintedShare },
  ],
  innocents: [
    { category: "user_activity", play: colleaguesMacro },
    {
      category: "security_test",
      ticket:
        "Phishing simulation: a training provider mails a workbook whose macro only reports who enabled it.",
      play(scene, stage) {
        const { reader, workbook } = stage;
        const provider = scene.cast.outsider();
        const [organiser, other] = [
          scene.cast.one(scene.company.admins),
          scene.cast.one(scene.company.staff),
        ];
        scene.onTicket(organiser, other);
        scene.root(
          -scene.random.int(70, 110),
          `${organiser.name} launched the campaign at ${provider.domain}.`,
        );
        act.connect(scene, act.desktop(scene, organiser, "msedge.exe"), provider);
        scene.root(-scene.random.int(15, 65), `The provider mailed ${workbook} to ${reader.name}.`);
        mailWorkbook(scene, provider, [reader, other], workbook);
        runMacro(scene, openFromMail(scene, stage), provider);
        scene.fact(6, `The provider sent ${organiser.name} the result.`);
        const subject = `Campaign update: ${reader.name} enabled content`;
        act.deliverMail(scene, { from: provider, to: organiser, sender: "reports", subject });
      },
    },
  ],
};
