//! The PowerShell that can be translated, as a tree.

/// Statements, in order.
pub type Block<'a> = &'a [Node<'a>];

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Assignment(&'a Assignment<'a>),
    If(&'a If<'a>),
    While {
        condition: &'a Node<'a>,
        body: Block<'a>,
    },
    /// The start, the condition and the update.
    For {
        head: &'a [Node<'a>; 3],
        body: Block<'a>,
    },
    ForEach(&'a ForEach<'a>),
    Function(&'a Function<'a>),
    /// The body of a `try`, without its `catch`.
    Try(Block<'a>),
    Flow(Flow, Option<&'a Node<'a>>),
    /// `&&` or `||`.
    Chain(&'static str, &'a [Node<'a>; 2]),
    Pipeline(&'a [Node<'a>]),
    Command(&'a Command<'a>),

    Binary(Operator, &'a [Node<'a>; 2]),
    Not(&'a Node<'a>),
    Negative(&'a Node<'a>),
    Step(&'a Step<'a>),
    /// Types and members are in lower case.
    Cast(&'a str, &'a Node<'a>),
    Member(&'a Node<'a>, &'a str),
    /// `[System.IO.File]::ReadAllText` is `io.file::readalltext`.
    Static(&'a str),
    /// A `Member` or a `Static`, and its arguments.
    Call(&'a Node<'a>, &'a [Node<'a>]),
    Index(&'a [Node<'a>; 2]),
    /// `a, b`.
    List(&'a [Node<'a>]),
    Paren(&'a Node<'a>),
    /// `$(…)`.
    SubExpression(Block<'a>),
    /// `@(…)`.
    Array(Block<'a>),
    /// `{…}`.
    ScriptBlock(Block<'a>),
    /// Keys and values.
    Hashtable(&'a [[Node<'a>; 2]]),
    Variable(&'a Name<'a>),
    Number(&'a str),
    /// With its quotes.
    String(&'a str),
    /// Unquoted text in an argument or a key. A comma between arguments is one by itself.
    Bare(&'a str),
}

/// A variable's name, without `$` and braces.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub written: &'a str,
    /// The same for all the spellings of one variable; see [`super::names::key`].
    pub key: &'a str,
}

#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub target: Node<'a>,
    /// The `+` of `+=`.
    pub operator: Option<char>,
    pub value: Node<'a>,
}

#[derive(Clone, Copy)]
pub struct If<'a> {
    pub branches: &'a [(Node<'a>, Block<'a>)],
    pub otherwise: Option<Block<'a>>,
}

#[derive(Clone, Copy)]
pub struct ForEach<'a> {
    pub key: &'a str,
    pub items: Node<'a>,
    pub body: Block<'a>,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub name: &'a str,
    /// Each key with its type, which may be empty.
    pub parameters: &'a [(&'a str, &'a str)],
    pub body: Block<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Break,
    Continue,
    Exit,
    Return,
    Throw,
}

#[derive(Clone, Copy)]
pub struct Command<'a> {
    /// It follows the call operator.
    pub is_called: bool,
    /// The name and the arguments. The redirect of an expression is a stage that has none.
    pub operands: &'a [Operand<'a>],
    pub redirects: &'a [Redirect<'a>],
}

/// One argument: a word, or several with commas between them. A word is a run of touching nodes.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub nodes: &'a [Node<'a>],
    pub is_list: bool,
    pub written: &'a str,
    /// Something other than a blank comes right after it.
    pub is_touched: bool,
}

#[derive(Clone, Copy)]
pub struct Redirect<'a> {
    pub operator: &'a str,
    pub target: Option<Operand<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    And,
    Or,
    Compare(Comparison),
    Join,
    Arithmetic(u8),
    Format,
    Range,
}

/// `-cnotlike` is `Like`, negated and minding case.
#[derive(Clone, Copy, PartialEq)]
pub struct Comparison {
    pub relation: Relation,
    pub negated: bool,
    pub minds_case: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Eq,
    Lt,
    Le,
    Gt,
    Ge,
    Like,
    Match,
    In,
    Contains,
}

/// `$i++` or `--$i`.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub name: &'a Name<'a>,
    pub operator: &'a str,
    pub is_prefix: bool,
}

impl Comparison {
    /// From an operator's name in lower case, without its dash.
    pub fn named(name: &str) -> Option<Self> {
        let plain = |name: &str, minds_case| {
            let (name, negated) = match name {
                "ne" => ("eq", true),
                "notlike" | "notmatch" | "notin" | "notcontains" => (&name["not".len()..], true),
                _ => (name, false),
            };
            let relation = match name {
                "eq" => Relation::Eq,
                "lt" => Relation::Lt,
                "le" => Relation::Le,
                "gt" => Relation::Gt,
                "ge" => Relation::Ge,
                "like" => Relation::Like,
                "match" => Relation::Match,
                "in" => Relation::In,
                "contains" => Relation::Contains,
                _ => return None,
            };
            Some(Self { relation, negated, minds_case })
        };
        plain(name, false).or_else(|| plain(name.strip_prefix(['c', 'i'])?, name.starts_with('c')))
    }
}

/// Calls `visit` for each of the nodes and for all that is inside them.
pub fn walk<'a>(nodes: &[Node<'a>], visit: &mut dyn FnMut(Node<'a>)) {
    use std::slice::from_ref;
    for node in nodes {
        visit(*node);
        let mut inside = |lists: &[&[Node<'a>]]| lists.iter().for_each(|nodes| walk(nodes, visit));
        match *node {
            Node::Assignment(it) => inside(&[&[it.target, it.value]]),
            Node::If(it) => {
                it.branches.iter().for_each(|(condition, block)| inside(&[from_ref(condition), block]));
                inside(it.otherwise.as_slice());
            }
            Node::While { condition: node, body: nodes } | Node::Call(node, nodes) => inside(&[from_ref(node), nodes]),
            Node::For { head, body } => inside(&[head, body]),
            Node::ForEach(it) => inside(&[&[it.items], it.body]),
            Node::Function(it) => inside(&[it.body]),
            Node::Command(it) => {
                let targets = it.redirects.iter().filter_map(|redirect| redirect.target.as_ref());
                it.operands.iter().chain(targets).for_each(|operand| inside(&[operand.nodes]));
            }
            Node::Try(nodes)
            | Node::Pipeline(nodes)
            | Node::List(nodes)
            | Node::SubExpression(nodes)
            | Node::Array(nodes)
            | Node::ScriptBlock(nodes) => inside(&[nodes]),
            Node::Chain(_, pair) | Node::Binary(_, pair) | Node::Index(pair) => inside(&[pair]),
            Node::Hashtable(pairs) => inside(&[pairs.as_flattened()]),
            Node::Flow(_, Some(node))
            | Node::Not(node)
            | Node::Negative(node)
            | Node::Cast(_, node)
            | Node::Member(node, _)
            | Node::Paren(node) => inside(&[from_ref(node)]),
            Node::Step(step) => visit(Node::Variable(step.name)),
            Node::Flow(_, None)
            | Node::Static(_)
            | Node::Variable(_)
            | Node::Number(_)
            | Node::String(_)
            | Node::Bare(_) => {}
        }
    }
}
