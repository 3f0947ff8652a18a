import { InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { choicesOf, flagOf, metaOf, type Options, valueSchemaOf } from "../engine/plan/options.js";
import { amount, anyNumber, list, positiveInteger } from "./flag-values.js";

/** A flag for each option that has a description. Defaults are left to the plan, so that a flag not given stays so. */
export function flagsOf(options: Options): Option[] {
  return Object.entries(options).flatMap(([key, option]) => {
    const { description, valueName } = metaOf(option);
    if (description === undefined) return [];
    const schema = valueSchemaOf(option);
    if (schema instanceof z.ZodBoolean) {
      const on = new Option(flagOf(key), description);
      const isOnByDefault = option.safeParse(undefined).data === true;
      return isOnByDefault
        ? [on, new Option(`--no-${flagOf(key).slice(2)}`, `turn ${flagOf(key)} off`)]
        : on;
    }

    const isNumber = schema instanceof z.ZodNumber;
    const flag = new Option(
      `${flagOf(key)} <${valueName ?? (isNumber ? "n" : flagOf(key).slice(2))}>`,
      description,
    );
    if (isNumber) return flag.argParser(numberParser(schema));
    if (schema instanceof z.ZodArray) {
      const { element } = schema;
      if (!(element instanceof z.ZodNumber)) return flag.argParser(list);
      const parse = numberParser(element);
      return flag.argParser((text, earlier: number[] = []) => [
        ...earlier,
        ...list(text).map(parse),
      ]);
    }
    const choices = choicesOf(option);
    return choices ? flag.choices(choices) : flag;
  });
}

function numberParser(schema: z.ZodNumber): (text: string) => number {
  const allowsNegative = schema.safeParse(-1).success;
  const isCount = schema.isInt && !schema.safeParse(0).success;
  const parse = allowsNegative ? anyNumber : isCount ? positiveInteger : amount;
  return (text) => {
    const result = schema.safeParse(parse(text));
    if (!result.success) throw new InvalidArgumentError(`${result.error.issues[0]?.message}.`);
    return result.data;
  };
}
