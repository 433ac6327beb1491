//! What can go wrong.

/// What went wrong, in words that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Nothing here can draw.
    #[error(
        "there is no graphics adapter with Vulkan, Metal or DirectX 12 ({0}). Install your GPU's driver or, to draw without \
         one, Mesa's: `apt install mesa-vulkan-drivers libvulkan1` or `dnf install mesa-vulkan-drivers`"
    )]
    NoAdapter(String),
    /// No window can be opened.
    #[error("cannot open a window ({0}); run this on a desktop, or draw to an image")]
    NoWindow(String),
    /// The GPU failed or is gone. A new [`Renderer`](crate::Renderer) may work.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// Something is too large for this device. All else goes on working.
    #[error("{0}")]
    TooLarge(String),
    /// A name, a number or a shader is wrong.
    #[error("{0}")]
    Mistake(String),
    /// A file cannot be used.
    #[error(transparent)]
    File(#[from] madang_model::Error),
}

impl Error {
    /// There is no `kind` of thing called `name` among `known`.
    pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        const LISTED_MAX: usize = 100;
        let known: Vec<_> = known.filter(|known| !known.is_empty()).take(LISTED_MAX).collect();
        let known = if known.is_empty() {
            "there are none".to_owned()
        } else {
            format!("choose among {}", known.join(", "))
        };
        Self::Mistake(format!("there is no {kind} `{name}`; {known}"))
    }
}

/// Returns an [`Error::Mistake`] with these words unless the condition holds.
macro_rules! demand {
    ($condition:expr, $($words:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::Error::Mistake(format!($($words)+))),
        }
    };
}
pub(crate) use demand;
