//! An expression that must be true of each record.

use minijinja::Environment;

use super::{Escape, IsPath, RECORDS, TemplateError, Value, Vocabulary, environment, explain, names, steps_for};

/// The engine recurses once for each operator, on a stack of the usual size.
const MAX_BYTES: usize = 1000;
const OPENING: &str = "{% if ";
const SIDES: [&str; 2] = ["left", "right"];

pub struct Assertion {
    environment: Environment<'static>,
    source: String,
    steps: u64,
}

pub enum Evaluation {
    Holds,
    /// The expression is false. If it is one comparison, these are the values of its two sides.
    Fails(Option<[String; 2]>),
}

impl Assertion {
    /// `records` is how many the expression may go through. A problem's span is in `expression`.
    pub fn new(
        expression: &str,
        records: usize,
        vocabulary: &Vocabulary,
        is_path: IsPath,
    ) -> Result<Assertion, TemplateError> {
        if expression.len() > MAX_BYTES {
            let message = format!("it is longer than the limit of {MAX_BYTES} bytes");
            return Err(TemplateError::new(message, "split it into several checks", 0..0));
        }
        let (source, steps) = (format!("{OPENING}{expression} %}}1{{% endif %}}"), steps_for(records));
        let explain = |error: minijinja::Error| {
            let mut problem = explain(&error, &source, steps);
            if error.kind() == minijinja::ErrorKind::SyntaxError {
                problem.help = "write one expression without braces, such as `r.tags|length > 0`".to_owned();
            }
            problem
        };
        let mut environment = environment(Escape::Text(Box::new(str::to_owned)), steps, is_path).map_err(explain)?;
        environment.compile_expression(expression).map(drop).map_err(explain)?;
        environment.add_template_owned("assert", source.clone()).map_err(explain)?;
        names::check(&environment, &environment.get_template("assert").map_err(explain)?, vocabulary, Some("r"))?;
        for (name, side) in SIDES.into_iter().zip(sides(&source).into_iter().flatten()) {
            environment.add_template_owned(name, format!("{{{{ ({side})|string }}}}")).map_err(explain)?;
        }
        Ok(Assertion { environment, source, steps })
    }

    /// Evaluates the expression for `record`. The error says why that could not be done.
    pub fn judge(&self, record: &Value, records: &Value) -> Result<Evaluation, String> {
        let context = minijinja::Value::from_pairs([("r", record.0.clone()), (RECORDS, records.0.clone())]);
        let render = |name: &str| self.environment.get_template(name)?.render(context.clone());
        if !render("assert").map_err(|error| explain(&error, &self.source, self.steps).message)?.is_empty() {
            return Ok(Evaluation::Holds);
        }
        Ok(Evaluation::Fails(render(SIDES[0]).ok().zip(render(SIDES[1]).ok()).map(Into::into)))
    }
}

/// What stands on either side of the comparison, if the expression in `source` is no more than one.
fn sides(source: &str) -> Option<[&str; 2]> {
    let tags = names::tags(source);
    let tokens = tags.first()?.get(1..)?;
    let (mut depth, mut signs) = (0, Vec::new());
    for token in tokens {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "and" | "or" | "not" | "if" | "in" if depth == 0 => return None,
            "=" | "!" | "<" | ">" if depth == 0 => signs.push(token.span()),
            _ => {}
        }
    }
    let sign = signs.first()?.start..signs.last()?.end;
    (sign.len() <= 2)
        .then(|| [&source[OPENING.len()..sign.start], &source[sign.end..tokens[tokens.len() - 1].span().end]])
}
