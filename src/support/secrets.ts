const secretName = /KEY|TOKEN|SECRET|PASSW(OR)?D|CREDENTIAL|AUTH/i;
const passwordInUrl = /^[a-z][\w+.-]*:\/\/[^\s/:@]*:([^\s/@]+)@/i;
/** OpenAI's, Anthropic's and OpenRouter's keys are known by their shape, wherever an agent got one from. */
const vendorKey = /\bsk-[\w-]{20,}/g;
const shortestSecret = 8;
/** Such as `password`, or the path of a file of keys. Removing those would change answers and hide nothing. */
const noSecret = /^([a-z]{1,15}|\/[\w./-]*\.\w+)$/;

export interface SecretSources {
  /** Environment variables that hold a secret, whatever they are called. */
  variables?: readonly (string | undefined)[];
  /** Command lines, in which a secret may follow a flag such as `--api-key`. */
  commands?: readonly (readonly string[] | undefined)[];
  environment?: NodeJS.ProcessEnv;
}

/** Gives a function that replaces each known secret in a text with its name in brackets. */
export function secretRemover(sources: SecretSources = {}): (text: string) => string {
  const { variables = [], commands = [], environment = process.env } = sources;
  const secrets = [
    ...Object.entries(environment).flatMap(([name, value = ""]) => {
      const isSecret = secretName.test(name) || variables.includes(name);
      return { name, value: isSecret ? value.trim() : (passwordInUrl.exec(value)?.[1] ?? "") };
    }),
    ...commands.flatMap((command = []) => secretArguments(command)),
  ];
  const spellings = secrets
    .filter(({ value }) => value.length >= shortestSecret && !noSecret.test(value))
    .flatMap(({ name, value }) => spellingsOf(value).map((spelling) => ({ name, spelling })))
    .sort((a, b) => b.spelling.length - a.spelling.length);

  return (text) => {
    if (text.length < shortestSecret) return text;
    const rest = spellings.reduce(
      (left, { name, spelling }) => left.replaceAll(spelling, () => `[${name}]`),
      text,
    );
    return rest.replace(vendorKey, "[key]");
  };
}

function secretArguments(command: readonly string[]): { name: string; value: string }[] {
  return command.flatMap((word, i) => {
    const [name = "", ...joined] = word.split("=");
    const isFlag = name.startsWith("-") || joined.length > 0;
    if (!isFlag || !secretName.test(name)) return [];
    return { name, value: joined.length > 0 ? joined.join("=") : (command[i + 1] ?? "") };
  });
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [...new Set([secret, inJson, encodeURIComponent(secret.toWellFormed())])];
}
